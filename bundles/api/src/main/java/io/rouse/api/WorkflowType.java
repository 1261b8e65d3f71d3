package io.rouse.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.service.component.annotations.ComponentPropertyType;

/** Names a {@link Workflow}. On a component, each element becomes the service property {@code workflow.ELEMENT}. */
@ComponentPropertyType
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface WorkflowType {
    String PREFIX_ = "workflow.";

    String name();

    /** New instances take the highest version, and each instance keeps its own. */
    int version() default 1;

    /** The application whose store holds the instances. Empty means the store {@code default}. */
    String application() default "";

    /** The most instances that run at once in the whole farm; waiting ones do not count. Zero means no limit. */
    int concurrency() default 0;

    /** The most instances that begin or wake in a second in the whole farm. Zero means no limit. */
    int rate() default 0;

    OnError onError() default OnError.SUSPEND;

    OnCompletion onCompletion() default OnCompletion.KEEP;
}
