/** Cron schedules: their times, their stored form and their firing. */
@NullMarked
package io.rouse.core.internal.schedule;

import org.jspecify.annotations.NullMarked;
