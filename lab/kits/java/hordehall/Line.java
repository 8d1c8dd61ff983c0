package hordehall;

import uno.Card;
import uno.UnoPlayer.Color;
import uno.UnoPlayer.Rank;

/** One line of the protocol, read without splitting it, as there are millions. */
final class Line {
    private static final Color[] COLORS = Color.values();
    private static final Rank[] RANKS = Rank.values();
    private static final int ACTIONS = 10;

    private final String text;
    private int at;

    Line(String text) {
        this.text = text;
    }

    boolean is(String word) {
        return text.startsWith(word);
    }

    int table() {
        at = text.indexOf(' ') + 1;
        return number();
    }

    /** The name is given with its space and equals sign. Fields are read in the order of the line. */
    int[] numbers(String name) {
        int[] numbers = new int[open(name)];
        for (int i = 0; i < numbers.length; i++, at++) {
            numbers[i] = number();
        }
        at--;
        return numbers;
    }

    Color[] colors(String name) {
        Color[] colors = new Color[open(name)];
        for (int i = 0; i < colors.length; i++) {
            colors[i] = COLORS[color(text.charAt(at + 2 * i))];
        }
        return colors;
    }

    /** Each as 16 times its colour plus its number, or plus 10 and up for the other ranks. */
    int[] cards(String name) {
        int[] codes = new int[open(name)];
        for (int i = 0; i < codes.length; i++, at++) {
            char first = text.charAt(at++);
            char second = peek();
            int symbol = first == 'W' ? (second == '4' ? 14 : 13)
                    : second == 'S' ? 10 : second == 'R' ? 11 : second == '+' ? 12 : second - '0';
            codes[i] = color(first) * 16 + symbol;
            at += symbol == 13 ? 0 : symbol == 12 ? 2 : 1;
        }
        at--;
        return codes;
    }

    static Card card(int code) {
        int symbol = code % 16;
        return new Card(COLORS[code / 16], RANKS[Math.max(symbol - ACTIONS + 1, 0)], symbol);
    }

    static int code(Card card) {
        int symbol = card.getRank() == Rank.NUMBER ? card.getNumber() : card.getRank().ordinal() - 1 + ACTIONS;
        return card.getColor().ordinal() * 16 + symbol;
    }

    /** Goes to a field's first item, and returns how many it has. */
    private int open(String name) {
        at = text.indexOf(name, at) + name.length();
        int items = peek() == ' ' ? 0 : 1;
        for (int i = at; i < text.length() && text.charAt(i) != ' '; i++) {
            items += text.charAt(i) == ',' ? 1 : 0;
        }
        return items;
    }

    private int number() {
        int number = 0;
        while (peek() >= '0') {
            number = number * 10 + text.charAt(at++) - '0';
        }
        return number;
    }

    private char peek() {
        return at < text.length() ? text.charAt(at) : ' ';
    }

    private static int color(char letter) {
        return letter == 'R' ? 0 : letter == 'Y' ? 1 : letter == 'G' ? 2 : letter == 'B' ? 3 : 4;
    }
}
