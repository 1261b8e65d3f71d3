package io.rouse.api;

/** JSON text that passes through as it is. Use it as an input, payload or type where no Java class fits. */
public record Json(String text) {}
