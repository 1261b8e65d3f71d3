/** What a release has stored, later releases and restored backups must finish. */
@NullMarked
package io.rouse.itests.engine.stored;

import org.jspecify.annotations.NullMarked;
