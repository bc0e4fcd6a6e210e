package io.kith.cli.doctor;

/**
 * One line of the diagnosis.
 *
 * @param advice what to do about it; empty if there is nothing
 */
record Finding(String subject, Verdict verdict, String text, String advice) {
    enum Verdict {
        OK,
        /** The game plays, but worse or at the studio's expense. */
        WARNING,
        /** The game cannot be played. */
        PROBLEM
    }

    static Finding ok(String subject, String text) {
        return new Finding(subject, Verdict.OK, text, "");
    }

    static Finding warning(String subject, String text, String advice) {
        return new Finding(subject, Verdict.WARNING, text, advice);
    }

    static Finding problem(String subject, String text, String advice) {
        return new Finding(subject, Verdict.PROBLEM, text, advice);
    }
}
