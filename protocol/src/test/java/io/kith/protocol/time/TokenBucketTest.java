package io.kith.protocol.time;

import static io.kith.protocol.time.Nanos.millis;
import static io.kith.protocol.time.Nanos.seconds;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TokenBucketTest {
    @Test
    void refillsAtItsRateAndNeverBeyondItsBurst() {
        TokenBucket bucket = new TokenBucket(10, 5);

        assertThat(bucket.take(5, 0)).isTrue();
        assertThat(bucket.take(1, millis(99))).isFalse();
        assertThat(bucket.take(1, millis(101))).isTrue();
        assertThat(bucket.take(6, seconds(100))).isFalse();
        assertThat(bucket.take(5, seconds(100))).isTrue();
    }

    @Test
    void aCallThatIsDatedEarlierNeitherTakesNorGivesTime() {
        TokenBucket bucket = new TokenBucket(10, 10);
        assertThat(bucket.take(9, seconds(5))).isTrue();

        assertThat(bucket.take(1, seconds(4))).isTrue();
        assertThat(bucket.take(1, seconds(5))).isFalse();
    }
}
