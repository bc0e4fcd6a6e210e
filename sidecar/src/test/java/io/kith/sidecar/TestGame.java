package io.kith.sidecar;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A game at one end of a real connection, with a conversation at the other. */
final class TestGame implements AutoCloseable {
    final Socket socket;
    final FutureTask<Void> served;

    private final List<List<Object>> unread = new ArrayList<>();
    private long calls;

    TestGame() throws IOException {
        try (ServerSocket door = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            socket = new Socket(door.getInetAddress(), door.getLocalPort());
            socket.setSoTimeout(60_000);
            socket.setTcpNoDelay(true);
            Conversation conversation = new Conversation(door.accept());
            served = new FutureTask<>(() -> {
                conversation.run();
                return null;
            });
        }
        new Thread(served).start();
    }

    void tell(String command, long call, Object... arguments) throws IOException {
        socket.getOutputStream()
                .write(Encoder.frame(Stream.concat(Stream.of(command, call), Stream.of(arguments))
                        .toArray()));
    }

    long ask(String command, Object... arguments) throws IOException {
        tell(command, ++calls, arguments);
        return calls;
    }

    List<Object> answer(long call) throws IOException {
        return take(frame ->
                List.of("done", "failed").contains(frame.get(0)) && frame.get(1).equals(call));
    }

    Object call(String command, Object... arguments) throws IOException {
        return result(ask(command, arguments));
    }

    Object result(long call) throws IOException {
        List<Object> answer = answer(call);
        assertThat(answer).startsWith("done");
        return answer.get(2);
    }

    /** The reason and the message. */
    List<Object> failure(String command, Object... arguments) throws IOException {
        List<Object> answer = answer(ask(command, arguments));
        assertThat(answer).startsWith("failed");
        return answer.subList(2, 4);
    }

    /** The fields of the next event of this name. */
    List<Object> event(String name) throws IOException {
        List<Object> event = take(frame -> frame.get(0).equals(name));
        return event.subList(1, event.size());
    }

    boolean hasHeard(String name) {
        return unread.stream().anyMatch(frame -> frame.get(0).equals(name));
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> map(Object value) {
        return (Map<String, Object>) value;
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    private List<Object> take(Predicate<List<Object>> wanted) throws IOException {
        DataInputStream in = new DataInputStream(socket.getInputStream());
        for (int index = 0; ; index++) {
            if (index == unread.size()) {
                Decoder frame = new Decoder(in.readNBytes(Integer.reverseBytes(in.readInt())));
                List<Object> values = new ArrayList<>();
                while (frame.hasNext()) {
                    values.add(frame.next());
                }
                unread.add(values);
            }
            if (wanted.test(unread.get(index))) {
                return unread.remove(index);
            }
        }
    }
}
