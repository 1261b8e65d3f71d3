package io.rouse.itests.support;

import static java.util.stream.Collectors.joining;

import aQute.bnd.osgi.Builder;
import aQute.bnd.osgi.Constants;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.osgi.service.component.annotations.Component;

/**
 * A Declarative Services bundle made from source text, as an author outside this project would make it: against the
 * rouse-api jar and the DS annotations alone.
 *
 * <pre>{@code
 * node.deploy(BundleJar.named("com.example.hello").source("package com.example.hello; ..."));
 * }</pre>
 */
public final class BundleJar {
    private static final Pattern TYPE =
            Pattern.compile("\\bpublic\\s+(?:final\\s+|abstract\\s+)?(?:class|interface|record|enum)\\s+(\\w+)");

    private final String symbolicName;
    private final List<JavaFileObject> sources = new ArrayList<>();
    private final Map<String, String> headers = new HashMap<>();
    private final List<Path> classPath = new ArrayList<>(List.of(Build.bundle("api"), jarOf(Component.class)));

    private BundleJar(String symbolicName) {
        this.symbolicName = symbolicName;
    }

    public static BundleJar named(String symbolicName) {
        return new BundleJar(symbolicName);
    }

    /** Adds a source file, which must declare a package and a public type. */
    public BundleJar source(String text) {
        Matcher type = TYPE.matcher(text);
        if (!type.find()) {
            throw new IllegalArgumentException("This source declares no public type:\n" + text);
        }
        URI name = URI.create("text:///" + type.group(1) + ".java");
        sources.add(new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        });
        return this;
    }

    /** Sets a manifest header or a bnd instruction, such as {@code Bundle-Version}. */
    public BundleJar header(String name, String value) {
        headers.put(name, value);
        return this;
    }

    /** Also compiles against another jar, such as {@code Build.bundle("spi")} for a plug-in. */
    public BundleJar against(Path jar) {
        classPath.add(jar);
        return this;
    }

    /** The jar that a class on the test's own class path comes from. */
    public static Path jarOf(Class<?> type) {
        return Path.of(URI.create(
                type.getProtectionDomain().getCodeSource().getLocation().toString()));
    }

    public String fileName() {
        return symbolicName + ".jar";
    }

    /** Compiles the sources and builds the jar. */
    public byte[] bytes() {
        try (Scratch classes = new Scratch()) {
            compile(classes.folder());
            return assemble(classes.folder());
        }
    }

    private void compile(Path classes) {
        String path = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
        List<String> options = List.of("--release", "17", "-parameters", "-cp", path, "-d", classes.toString());
        StringWriter messages = new StringWriter();
        if (!ToolProvider.getSystemJavaCompiler()
                .getTask(messages, null, null, options, null, sources)
                .call()) {
            throw new IllegalArgumentException(symbolicName + " does not compile:\n" + messages);
        }
    }

    private byte[] assemble(Path classes) {
        try (Builder bnd = new Builder()) {
            bnd.setProperty(Constants.BUNDLE_SYMBOLICNAME, symbolicName);
            bnd.setProperty(Constants.INCLUDERESOURCE, classes + "/");
            headers.forEach(bnd::setProperty);
            for (Path jar : classPath) {
                bnd.addClasspath(jar.toFile());
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            bnd.build().write(bytes);
            if (!bnd.isOk()) {
                throw new IllegalArgumentException(bnd.getErrors().toString());
            }
            return bytes.toByteArray();
        } catch (Exception e) {
            throw new IllegalStateException("Cannot build the bundle " + symbolicName, e);
        }
    }
}
