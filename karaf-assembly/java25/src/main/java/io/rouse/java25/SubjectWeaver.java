package io.rouse.java25;

import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeElement;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.constant.ClassDesc;
import java.util.Map;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;
import org.osgi.framework.hooks.weaving.WeavingHook;
import org.osgi.framework.hooks.weaving.WovenClass;

/**
 * Karaf 4.4 keeps the user in the access control context, where Java 25 keeps nothing, so every shell command would fail.
 * This sends those calls to {@link Subjects} as Karaf's classes load. Karaf 4.5 has no need of it.
 */
public final class SubjectWeaver implements BundleActivator, WeavingHook {
    private static final ClassDesc SUBJECTS = ClassDesc.of(Subjects.class.getName());
    private static final Map<String, String> METHOD_BY_OWNER =
            Map.of("javax/security/auth/Subject", "getSubject", "org/apache/karaf/util/jaas/JaasHelper", "doAs");

    @Override
    public void start(BundleContext context) {
        context.registerService(WeavingHook.class, this, null);
    }

    @Override
    public void stop(BundleContext context) {}

    @Override
    public void weave(WovenClass woven) {
        String name = woven.getClassName();
        if (name.startsWith("org.apache.karaf.") || name.startsWith("org.apache.felix.eventadmin.")) {
            ClassModel model = ClassFile.of().parse(woven.getBytes());
            for (PoolEntry entry : model.constantPool()) {
                if (entry instanceof MemberRefEntry member && isReplaced(member)) {
                    woven.setBytes(rewrite(model, woven.getBundleWiring().getClassLoader()));
                    return;
                }
            }
        }
    }

    private static byte[] rewrite(ClassModel model, ClassLoader loader) {
        ClassHierarchyResolver types =
                ClassHierarchyResolver.defaultResolver().orElse(ClassHierarchyResolver.ofResourceParsing(loader));
        return ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(types))
                .transformClass(model, ClassTransform.transformingMethodBodies(SubjectWeaver::redirect));
    }

    private static void redirect(CodeBuilder code, CodeElement element) {
        if (element instanceof InvokeInstruction call && isReplaced(call.method())) {
            code.invokestatic(SUBJECTS, call.name().stringValue(), call.typeSymbol());
        } else {
            code.with(element);
        }
    }

    private static boolean isReplaced(MemberRefEntry member) {
        return member.name()
                .stringValue()
                .equals(METHOD_BY_OWNER.get(member.owner().asInternalName()));
    }
}
