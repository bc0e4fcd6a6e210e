package io.kith.service.rest;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/** @param openPaths patterns of further paths that can be read without a key, such as a console's static files */
@ConfigurationProperties("kith")
record RestSettings(@DefaultValue List<String> openPaths) {}
