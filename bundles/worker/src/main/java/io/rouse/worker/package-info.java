/** The program that runs one application's workflows in a process of its own. */
@NullMarked
package io.rouse.worker;

import org.jspecify.annotations.NullMarked;
