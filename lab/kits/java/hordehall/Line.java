package hordehall;

import java.io.IOException;
import java.io.InputStream;
import uno.Card;
import uno.UnoPlayer.Color;
import uno.UnoPlayer.Rank;

/** The latest line of the protocol, read in place from left to right, as there are millions. */
final class Line {
    private static final Color[] COLORS = Color.values();
    private static final Rank[] RANKS = Rank.values();
    private static final int ACTIONS = 10;

    private final InputStream in;
    private final byte[] bytes = new byte[1 << 16];
    private int at;
    /** Of the last whole line in the buffer, and of all that has been read. */
    private int end;
    private int filled;

    Line(InputStream in) {
        this.in = in;
    }

    /** Goes on to the next line, and returns its first letter, or -1 if there are no more. */
    int next() throws IOException {
        while (at == end) {
            System.arraycopy(bytes, end, bytes, 0, filled - end);
            filled -= end;
            at = 0;
            int read = in.read(bytes, filled, bytes.length - filled);
            if (read < 0) {
                return -1;
            }
            filled += read;
            for (end = filled; end > 0 && bytes[end - 1] != '\n'; end--) {}
        }
        return bytes[at];
    }

    /** Passes over the rest of this line, and returns whether the next must be waited for. */
    boolean finish() {
        skipPast('\n');
        return at == end;
    }

    int table() {
        skipPast(' ');
        return number();
    }

    /** Goes to the next field's first item. */
    Line field() {
        skipPast('=');
        return this;
    }

    boolean hasItem() {
        return bytes[at] > ' ';
    }

    int[] numbers() {
        int items = 1;
        for (int i = at; bytes[i] > ' '; i++) {
            items += bytes[i] == ',' ? 1 : 0;
        }
        int[] numbers = new int[items];
        for (int i = 0; i < items; i++) {
            numbers[i] = number();
        }
        return numbers;
    }

    Color color() {
        Color color = COLORS[colorOf(bytes[at++])];
        skipComma();
        return color;
    }

    /** As 16 times its colour plus its number, or plus 10 and up for the other ranks. */
    int card() {
        int first = bytes[at];
        int second = bytes[at + 1];
        int symbol = first == 'W' ? (second == '4' ? 14 : 13)
                : second == 'S' ? 10 : second == 'R' ? 11 : second == '+' ? 12 : second - '0';
        at += symbol == 13 ? 1 : symbol == 12 ? 3 : 2;
        skipComma();
        return colorOf(first) * 16 + symbol;
    }

    /** Passes over `known` if this field begins with it, and says so. `known` then holds the field. */
    boolean skipKnown(Known known) {
        int same = 0;
        while (same < known.length && bytes[at + same] == known.bytes[same]) {
            same++;
        }
        boolean begins = same == known.length && (same == 0 || bytes[at + same] <= ',');
        for (known.length = same; bytes[at + known.length] > ' '; known.length++) {
            known.bytes[known.length] = bytes[at + known.length];
        }
        if (begins) {
            at += same;
            skipComma();
        }
        return begins;
    }

    /** A list of cards as an earlier line had it. */
    static final class Known {
        private final byte[] bytes = new byte[108 * 4];
        private int length;
    }

    static Card card(int code) {
        int symbol = code % 16;
        return new Card(COLORS[code / 16], RANKS[Math.max(symbol - ACTIONS + 1, 0)], symbol < ACTIONS ? symbol : -1);
    }

    static int code(Card card) {
        int symbol = card.getRank() == Rank.NUMBER ? card.getNumber() : card.getRank().ordinal() - 1 + ACTIONS;
        return card.getColor().ordinal() * 16 + symbol;
    }

    private int number() {
        int number = 0;
        while (bytes[at] >= '0') {
            number = number * 10 + bytes[at++] - '0';
        }
        skipComma();
        return number;
    }

    private void skipComma() {
        at += bytes[at] == ',' ? 1 : 0;
    }

    private void skipPast(char mark) {
        int place = at;
        while (bytes[place++] != mark) {}
        at = place;
    }

    private static int colorOf(int letter) {
        return letter == 'R' ? 0 : letter == 'Y' ? 1 : letter == 'G' ? 2 : letter == 'B' ? 3 : 4;
    }
}
