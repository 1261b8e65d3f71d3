/** A workflow that notes all that it does, and the checker that holds a store to those notes. */
@NullMarked
package io.rouse.itests.support.ledger;

import org.jspecify.annotations.NullMarked;
