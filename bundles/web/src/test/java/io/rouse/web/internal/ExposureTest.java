package io.rouse.web.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.servlet.http.HttpServletRequest;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExposureTest {
    private static final String SESSION = "/api/v1/session";
    private static final Exposure DIRECT = new Exposure(false);

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "[0:0:0:0:0:0:0:1]"})
    void loopbackTakesPlainHttpAndBelievesNoProxy(String address) {
        assertThat(DIRECT.admit(request(address, false, SESSION)).isSecure()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"192.0.2.7", "[2001:db8::7]"})
    void anyOtherAddressNeedsHttpsOrADeclaredProxy(String address) {
        assertThatThrownBy(() -> DIRECT.admit(request(address, false, SESSION))).hasMessageContaining("behind.proxy");

        assertThat(DIRECT.admit(request(address, true, SESSION)).isSecure()).isTrue();
        assertThat(new Exposure(true).admit(request(address, false, SESSION)).isSecure())
                .isTrue();
        assertThat(DIRECT.admit(request(address, false, "/health/live")).isSecure())
                .isFalse();
    }

    /** One that claims to have come through a proxy. */
    private static HttpServletRequest request(String address, boolean secure, String path) {
        Map<String, Object> answers =
                Map.of("getLocalAddr", address, "isSecure", secure, "getRequestURI", path, "getHeader", "https");
        return (HttpServletRequest) Proxy.newProxyInstance(
                ExposureTest.class.getClassLoader(),
                new Class<?>[] {HttpServletRequest.class},
                (proxy, method, arguments) -> answers.get(method.getName()));
    }
}
