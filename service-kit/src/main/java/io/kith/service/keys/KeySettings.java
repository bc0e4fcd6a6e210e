package io.kith.service.keys;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** Each list holds several keys only while they are being rotated. */
@ConfigurationProperties("kith")
record KeySettings(
        @DefaultValue List<String> apiKeys,
        @DefaultValue List<String> readOnlyKeys,
        @DefaultValue List<String> signingKeys) {
    @Override
    public String toString() {
        return "KeySettings[hidden]";
    }
}
