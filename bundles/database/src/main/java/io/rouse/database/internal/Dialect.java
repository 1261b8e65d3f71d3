package io.rouse.database.internal;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands the braces that {@link Session} describes, each by a format string. */
record Dialect(Map<String, String> forms) {
    private static final Pattern INNERMOST = Pattern.compile("\\{(\\w+)\\s*([^{}]*)}");
    private static final Pattern SEPARATOR = Pattern.compile("\\s+\\|\\s+");

    String expand(String template) {
        String sql = template;
        while (sql.indexOf('{') >= 0) {
            Matcher braces = INNERMOST.matcher(sql);
            if (!braces.find()) {
                throw new IllegalArgumentException("Unbalanced braces in " + template);
            }
            sql = braces.replaceAll(found -> {
                String form = Objects.requireNonNull(forms.get(found.group(1)), found.group(1));
                return Matcher.quoteReplacement(form.formatted((Object[]) SEPARATOR.split(found.group(2), -1)));
            });
        }
        return sql;
    }
}
