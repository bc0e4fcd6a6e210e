package io.kith.social;

import io.kith.service.testing.TestService;
import java.util.Map;

/** The one running service that this module's tests share. */
public final class Social {
    public static final TestService SERVICE = TestService.start(SocialGraphApplication.SERVICE, Map.of());

    private Social() {}
}
