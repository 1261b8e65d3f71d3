/** Contract suites for plug-in writers: extend the public class of a contract, and supply its factory methods. */
@NullMarked
package io.rouse.testkit.contract;

import org.jspecify.annotations.NullMarked;
