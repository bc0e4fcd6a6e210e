package io.kith.tracker.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.stub.CallStreamObserver;
import io.kith.protocol.rpc.ToAgent;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class OutletTest {
    private final Reader reader = new Reader();
    private final AtomicInteger overflows = new AtomicInteger();
    private final Outlet<ToAgent> outlet = new Outlet<>(reader, 250, overflows::incrementAndGet);

    @Test
    void messagesWaitInOrderForAReaderThatIsBehind() {
        outlet.send(message('a'));
        outlet.send(message('b'));
        assertThat(reader.read).isEmpty();

        reader.ready = true;
        outlet.drain();

        assertThat(reader.read).containsExactly(message('a'), message('b'));
    }

    @Test
    void aReaderThatFallsTooFarBehindIsCutOffAndItsBacklogDropped() {
        "abc".chars().forEach(letter -> outlet.send(message((char) letter)));
        assertThat(overflows).hasValue(0);
        outlet.send(message('d'));
        assertThat(overflows).hasValue(1);

        outlet.close(Status.RESOURCE_EXHAUSTED, new Metadata());
        reader.ready = true;
        outlet.send(message('e'));
        outlet.drain();

        assertThat(reader.read).isEmpty();
        assertThat(reader.failure).hasMessage("RESOURCE_EXHAUSTED");
    }

    /** 100 bytes long. */
    private static ToAgent message(char letter) {
        return ToAgent.newBuilder()
                .setRenewedToken(String.valueOf(letter).repeat(98))
                .build();
    }

    private static final class Reader extends CallStreamObserver<ToAgent> {
        final List<ToAgent> read = new ArrayList<>();
        boolean ready;
        Throwable failure;

        @Override
        public boolean isReady() {
            return ready;
        }

        @Override
        public void onNext(ToAgent message) {
            read.add(message);
        }

        @Override
        public void onError(Throwable cause) {
            failure = cause;
        }

        @Override
        public void onCompleted() {}

        @Override
        public void setOnReadyHandler(Runnable handler) {}

        @Override
        public void disableAutoInboundFlowControl() {}

        @Override
        public void request(int count) {}

        @Override
        public void setMessageCompression(boolean enable) {}
    }
}
