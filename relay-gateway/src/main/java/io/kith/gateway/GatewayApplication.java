package io.kith.gateway;

import io.kith.gateway.ledger.LedgerExchange;
import io.kith.gateway.trackers.Trackers;
import io.kith.gateway.udp.GatewayLoop;
import io.kith.gateway.udp.TlsPort;
import io.kith.service.Service;
import io.kith.service.calls.ServiceChannels;
import io.micrometer.core.instrument.MeterRegistry;
import java.security.GeneralSecurityException;
import java.security.Security;
import javax.net.ssl.SSLException;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;

/** The relay gateway service. Its beans close in the reverse of their order here, so the socket goes last. */
@SpringBootApplication(proxyBeanMethods = false)
@EnableConfigurationProperties(GatewaySettings.class)
public class GatewayApplication {
    public static final Service SERVICE = Service.of("gateway", GatewayApplication.class);

    public static void main(String[] args) {
        // By default the JVM would overlook a new tracker replica for 30 s.
        Security.setProperty("networkaddress.cache.ttl", "1");
        Security.setProperty("networkaddress.cache.negative.ttl", "1");
        SERVICE.run(args);
    }

    @Bean
    GatewayLoop gatewayLoop(GatewaySettings settings) {
        return new GatewayLoop(
                settings.gateway().listenAddress(), settings.gateway().capacity());
    }

    @Bean
    TlsPort tlsPort(GatewayLoop loop, GatewaySettings settings) throws GeneralSecurityException, SSLException {
        return new TlsPort(
                loop, settings.gateway().tlsListenAddress(), settings.gateway().capacity());
    }

    @Bean(initMethod = "start")
    LedgerExchange ledgerExchange(GatewayLoop loop, ServiceChannels channels, GatewaySettings settings) {
        return new LedgerExchange(
                loop, channels, settings.ledger().address(), settings.gateway().ledgerInterval());
    }

    @Bean(initMethod = "start")
    Trackers trackers(GatewayLoop loop, TlsPort tls, ServiceChannels channels, GatewaySettings settings) {
        return new Trackers(
                loop,
                channels,
                settings.tracker().address(),
                settings.gateway().reach(loop.address(), tls.address().getPort(), tls.pin()));
    }

    @Bean(initMethod = "start")
    GatewayMetrics gatewayMetrics(GatewayLoop loop, Trackers trackers, LedgerExchange ledger, MeterRegistry meters) {
        return new GatewayMetrics(loop, trackers, ledger, meters);
    }

    @Bean
    Drain drain(GatewayLoop loop, GatewaySettings settings) {
        return new Drain(loop, settings.gateway().drainTimeout());
    }

    @Bean
    HealthIndicator socketHealthIndicator(GatewayLoop loop) {
        return () -> (loop.isOpen() ? Health.up() : Health.down()).build();
    }

    /** Stays up through a later outage of the trackers, since players still need to reach the gateway then. */
    @Bean
    HealthIndicator registrationHealthIndicator(Trackers trackers) {
        return () -> (trackers.hasRegistered() ? Health.up() : Health.outOfService()).build();
    }
}
