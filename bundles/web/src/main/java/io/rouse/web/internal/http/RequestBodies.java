package io.rouse.web.internal.http;

import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Takes in the bytes of a request's body, up to a limit. */
public final class RequestBodies {
    private static final String TAKEN = RequestBodies.class.getName() + ".taken";

    private RequestBodies() {}

    /** Waits on this thread. */
    public static byte[] read(HttpServletRequest request, int largest) {
        long declared = request.getContentLengthLong();
        refuseOver(largest, declared);
        try {
            byte[] bytes = request.getInputStream().readNBytes(declared < 0 ? largest + 1 : (int) declared);
            refuseOver(largest, bytes.length);
            request.setAttribute(TAKEN, true);
            return bytes;
        } catch (IOException e) {
            throw cutShort();
        }
    }

    /** Holds no thread meanwhile, so callers that stall cannot use up the server's. Makes the request asynchronous. */
    public static CompletableFuture<byte[]> readLater(HttpServletRequest request, int largest) {
        refuseOver(largest, request.getContentLengthLong());
        request.startAsync().setTimeout(0);
        Arrival arrival = new Arrival(request, stream(request), largest);
        arrival.input.setReadListener(arrival);
        return arrival.whole;
    }

    /** Whether some of the body may still be on its way. */
    public static boolean isPending(HttpServletRequest request) {
        boolean announced = request.getContentLengthLong() > 0 || request.getHeader("Transfer-Encoding") != null;
        return announced && request.getAttribute(TAKEN) == null;
    }

    static ServletInputStream stream(HttpServletRequest request) {
        try {
            return request.getInputStream();
        } catch (IOException e) {
            throw cutShort();
        }
    }

    private static void refuseOver(int largest, long length) {
        if (length > largest) {
            throw tooLarge(largest);
        }
    }

    private static Problem tooLarge(int largest) {
        return new Problem(
                Problem.Kind.TOO_LARGE,
                "The body is over the limit of " + largest
                        + " bytes. Keep large data elsewhere, and send its address.");
    }

    private static Problem cutShort() {
        return Problem.invalid("The body ended early. Nothing was stored.");
    }

    private static final class Arrival implements ReadListener {
        final CompletableFuture<byte[]> whole = new CompletableFuture<>();
        final ServletInputStream input;
        private final HttpServletRequest request;
        private final int largest;
        private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        Arrival(HttpServletRequest request, ServletInputStream input, int largest) {
            this.request = request;
            this.input = input;
            this.largest = largest;
        }

        @Override
        public void onDataAvailable() throws IOException {
            byte[] piece = new byte[1024];
            while (!whole.isDone() && !input.isFinished() && input.isReady()) {
                bytes.write(piece, 0, Math.max(0, input.read(piece)));
                if (bytes.size() > largest) {
                    whole.completeExceptionally(tooLarge(largest));
                }
            }
        }

        @Override
        public void onAllDataRead() {
            request.setAttribute(TAKEN, true);
            whole.complete(bytes.toByteArray());
        }

        @Override
        public void onError(Throwable failure) {
            whole.completeExceptionally(cutShort());
        }
    }
}
