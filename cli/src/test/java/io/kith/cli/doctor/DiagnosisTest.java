package io.kith.cli.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.kith.agent.PeerStats;
import io.kith.agent.Transport;
import io.kith.cli.doctor.Finding.Verdict;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiagnosisTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            127.0.0.1,   4000, OK,      says nothing
            192.0.2.7,   4000, OK,      None.
            203.0.113.9, 4000, OK,      kept the port
            203.0.113.9, 5123, WARNING, cannot tell
            """)
    void aNatIsDescribedOnlyAsFarAsOneGatewayCanSee(String host, int port, Verdict verdict, String words) {
        Finding nat =
                Diagnosis.nat(new InetSocketAddress(host, port), List.of(new InetSocketAddress("192.0.2.7", 4000)));

        assertThat(nat.verdict()).isEqualTo(verdict);
        assertThat(nat.text()).contains(words);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            900,  true,  false, OK,      about 900
            5200, true,  false, OK,      At least 4000
            150,  true,  false, WARNING, about 150
            256,  false, false, WARNING, did not settle
            900,  true,  true,  WARNING, filling it
            """)
    void aGuessAtTheUplinkIsNeverGivenAsAMeasurement(
            int kbps, boolean measured, boolean congested, Verdict verdict, String words) {
        Finding uplink = Diagnosis.uplink(new PeerStats.Line(kbps, measured, congested));

        assertThat(uplink.verdict()).isEqualTo(verdict);
        assertThat(uplink.text()).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"UDP, 30, OK", "UDP, 300, WARNING", "TLS, 30, WARNING", "NONE, 0, PROBLEM"})
    void whateverIsWrongWithTheGatewayComesWithAdvice(Transport transport, int millis, Verdict verdict) {
        Finding gateway = Diagnosis.gateway(transport, Duration.ofMillis(millis));

        assertThat(gateway.verdict()).isEqualTo(verdict);
        assertThat(gateway.advice().isEmpty()).isEqualTo(verdict == Verdict.OK);
    }
}
