package io.kith.service.keys;

import io.kith.protocol.ticket.Notary;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

@Configuration(proxyBeanMethods = false)
class KeyConfiguration {
    @Bean
    ApiKeys apiKeys(KeySettings settings) {
        if (settings.apiKeys().isEmpty()) {
            throw new IllegalArgumentException("Set kith.api-keys");
        }
        return new ApiKeys(settings.apiKeys(), settings.readOnlyKeys());
    }

    @Bean
    Notary notary(KeySettings settings) {
        return new Notary(settings.signingKeys());
    }
}
