/** The operator service, through an embedded node. */
package io.rouse.itests.engine.operator;
