/** Routes, requests and replies, and the OpenAPI document that describes them. */
@NullMarked
package io.rouse.web.internal.http;

import org.jspecify.annotations.NullMarked;
