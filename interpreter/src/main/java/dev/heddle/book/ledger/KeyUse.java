package dev.heddle.book.ledger;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** What became of the call that spent a key. */
public sealed interface KeyUse {
    Operation first();

    record Done(Operation first) implements KeyUse {}

    record Refused(Operation first, String reason) implements KeyUse {}

    /** A hold; {@code posted} has what each move posted, once it is posted. */
    record Hold(Operation first, HoldState state, long madeAt, List<Long> posted) implements KeyUse {
        public List<Long> held() {
            return first.legs().stream().map(Operation.Leg::amount).toList();
        }

        /** Empty for a hold that never expires. */
        public Optional<BigInteger> deadline() {
            OptionalLong expiry = first.transfer().expirySeconds();
            return expiry.isEmpty()
                    ? Optional.empty()
                    : Optional.of(BigInteger.valueOf(madeAt).add(BigInteger.valueOf(expiry.getAsLong())));
        }
    }
}
