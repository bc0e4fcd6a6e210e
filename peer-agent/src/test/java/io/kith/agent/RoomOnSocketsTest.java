package io.kith.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class RoomOnSocketsTest {
    private static final RoomOptions PATIENT =
            RoomOptions.defaults().withAgent(JoinOptions.defaults().withTimeout(Duration.ofSeconds(30)));

    @Test
    void aRoomPlaysOnWithItsSnapshotWhenTheHostLeaves() throws Exception {
        PlayerKey kept = PlayerKey.of(PlayerKey.generate().secret());
        try (Room ada = Kith.host(PATIENT.withName("Ada"));
                Room ben = Kith.join(
                        Invite.parse(ada.invite().text()),
                        PATIENT.withName("Bén").withKey(kept))) {
            BlockingQueue<RoomEvent> events = new LinkedBlockingQueue<>();
            BlockingQueue<Update> updates = new LinkedBlockingQueue<>();
            ben.onEvent(events::add);
            ben.onUpdate(updates::add);
            Update update = null;
            while (update == null) {
                ada.publish("state", new byte[] {7});
                update = updates.poll(50, TimeUnit.MILLISECONDS);
            }
            ada.complete(ada.begin("door", "north".getBytes(UTF_8)), "open".getBytes(UTF_8));

            assertThat(ben.player()).isEqualTo(kept.player());
            assertThat(ben.members()).extracting(Member::name).containsExactlyInAnyOrder("Ada", "Bén");
            assertThat(update.from()).isEqualTo(ada.player());
            assertThat(next(events, RoomEvent.Completed.class).interaction().outcome())
                    .asString(UTF_8)
                    .isEqualTo("open");
            assertThatThrownBy(() -> ben.saveSnapshot(new byte[1]).join()).hasMessageContaining("not the host");

            ada.saveSnapshot("level 3".getBytes(UTF_8)).get();
            ((Peer) ada).close();

            RoomEvent.HostChanged changed = next(events, RoomEvent.HostChanged.class);
            assertThat(changed.host()).isEqualTo(ben.player());
            assertThat(changed.snapshot().orElseThrow().state()).asString(UTF_8).isEqualTo("level 3");
            assertThatThrownBy(() -> ada.setLocked(true).join()).hasMessageContaining("closed");
        }
    }

    @Test
    void theTextOfAnInviteJoinsWhereATicketWould() {
        try (Room host = Kith.host(PATIENT);
                Peer peer = Kith.join(" " + host.invite().text() + "\n", PATIENT.agent())) {
            assertThat(peer).isInstanceOf(Room.class);
            assertThat(peer.world()).isEqualTo(host.world());
            assertThat(peer.channels()).containsExactly("state");
        }
    }

    @Test
    void aJoinThatTheGameDeclinesFailsWithTheReason() {
        try (Room host = Kith.host(PATIENT)) {
            host.onJoinRequest(request -> request.answer(false));

            assertThatThrownBy(() -> Kith.join(host.invite(), PATIENT))
                    .isInstanceOf(JoinException.class)
                    .hasMessage("The host declined the join");
        }
    }

    @Test
    void aPortThatIsTakenIsNamed() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            RoomOptions options = PATIENT.withListenAddress((InetSocketAddress) taken.getLocalSocketAddress());

            assertThatThrownBy(() -> Kith.host(options))
                    .isInstanceOf(JoinException.class)
                    .hasMessageContaining(":" + taken.getLocalPort());
        }
    }

    @Test
    void anInviteIsShortAndOneThatIsCutShortIsRefused() {
        try (Room host = Kith.host(PATIENT)) {
            String text = host.invite().text();

            assertThat(text).hasSizeLessThan(80);
            assertThat(host.invite().toString()).doesNotContain(text.substring(30, 40));
            for (int length = 0; length < text.length(); length++) {
                String cut = text.substring(0, length);
                assertThatThrownBy(() -> Invite.parse(cut))
                        .isInstanceOf(JoinException.class)
                        .hasMessageStartingWith("The invite is malformed");
            }
            assertThatThrownBy(() -> Kith.join(text.replace("room.1.", "room.2.")))
                    .hasMessageContaining("version 1");
        }
    }

    @Test
    void whatIsPastALimitIsRefusedByName() {
        assertThatThrownBy(() -> RoomRules.defaults().withCapacity(65)).hasMessageContaining("2 to 64");
        assertThatThrownBy(() -> PATIENT.withName("é".repeat(33))).hasMessageContaining("64");
        assertThatThrownBy(() -> PATIENT.withAttributes(Map.of("motto", "x".repeat(196))))
                .hasMessageContaining("200");
        assertThatThrownBy(() -> PATIENT.withAgent(JoinOptions.defaults().withAddressSharing(AddressSharing.NOBODY)))
                .hasMessageContaining("addresses");
        try (Room host = Kith.host(PATIENT)) {
            assertThatThrownBy(() -> host.saveSnapshot(new byte[60_001])).hasMessageContaining("60000");
            assertThatThrownBy(() -> host.begin("door", new byte[1025])).hasMessageContaining("1024");
            Interaction begun = host.begin("door", new byte[0]);
            host.complete(begun, new byte[0]);
            assertThatThrownBy(() -> host.complete(begun, new byte[0])).isInstanceOf(IllegalArgumentException.class);
        }
    }

    private static <T extends RoomEvent> T next(BlockingQueue<RoomEvent> events, Class<T> kind)
            throws InterruptedException {
        RoomEvent event = events.take();
        return kind.isInstance(event) ? kind.cast(event) : next(events, kind);
    }
}
