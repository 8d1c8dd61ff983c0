package uno;

import uno.UnoPlayer.Color;
import uno.UnoPlayer.Rank;

/** One card. Two red 5s are two cards: a card equals only itself. */
public class Card {
    /** Cards are always written without a terminal's colours. */
    public static final boolean PRINT_IN_COLOR = false;

    private final Color color;
    private final Rank rank;
    private final int number;

    /** An action card or a wild. */
    public Card(Color color, Rank rank) {
        this(color, rank, -1);
    }

    /** A number card. */
    public Card(Color color, int number) {
        this(color, Rank.NUMBER, number);
    }

    /** A card keeps what it is made with, so a wild of your own can have a colour. */
    public Card(Color color, Rank rank, int number) {
        this.color = color;
        this.rank = rank;
        this.number = number;
    }

    /** NONE for a wild that was dealt. */
    public Color getColor() {
        return color;
    }

    public Rank getRank() {
        return rank;
    }

    /** From 0 to 9, or -1 if this is not a number card. */
    public int getNumber() {
        return number;
    }

    /** Whether this goes on upCard. calledColor is the colour that was named if that is a wild. */
    public boolean canPlayOn(Card upCard, Color calledColor) {
        return followedByCall()
                || color == upCard.color
                || color == calledColor
                || rank == upCard.rank && (rank != Rank.NUMBER || number == upCard.number);
    }

    /** What the winner scores if you are left with this card. */
    public int forfeitCost() {
        return followedByCall() ? 50 : rank == Rank.NUMBER ? number : 20;
    }

    /** Whether this is a wild, after which its player names a colour. */
    public boolean followedByCall() {
        return rank == Rank.WILD || rank == Rank.WILD_D4;
    }

    /** Whether the two look alike, as the two red 5s do. */
    public boolean isTheSameCard(Card other) {
        return color == other.color && rank == other.rank && number == other.number;
    }

    /** Such as R5, GS, BR, Y+2, W or W4. */
    @Override
    public String toString() {
        String letter = color == Color.NONE ? "" : color.name().substring(0, 1);
        String[] symbols = {Integer.toString(number), "S", "R", "+2", "W", "W4"};
        return letter.concat(symbols[rank.ordinal()]);
    }
}
