package uno;

import java.util.ArrayList;
import java.util.Collections;
import uno.UnoPlayer.Color;
import uno.UnoPlayer.Rank;

/** A deck of a strategy's own, for counting cards or playing ahead. It is not the table's. */
public class Deck {
    public static final int NUMBER_OF_DUP_REGULAR_CARDS = 2;
    public static final int NUMBER_OF_DUP_ZERO_CARDS = 1;
    public static final int NUMBER_OF_DUP_SPECIAL_CARDS = 2;
    public static final int NUMBER_OF_WILD_CARDS = 4;
    public static final int NUMBER_OF_WILD_D4_CARDS = 4;
    public static final int SHUFFLE_FACTOR = 1;

    private final ArrayList<Card> stock = new ArrayList<Card>();
    private final ArrayList<Card> discards = new ArrayList<Card>();

    /** All 108 cards, shuffled. */
    public Deck() {
        for (Color color : new Color[] {Color.RED, Color.YELLOW, Color.GREEN, Color.BLUE}) {
            for (int number = 0; number <= 9; number++) {
                add(number == 0 ? NUMBER_OF_DUP_ZERO_CARDS : NUMBER_OF_DUP_REGULAR_CARDS, color, Rank.NUMBER, number);
            }
            for (Rank action : new Rank[] {Rank.SKIP, Rank.REVERSE, Rank.DRAW_TWO}) {
                add(NUMBER_OF_DUP_SPECIAL_CARDS, color, action, -1);
            }
        }
        add(NUMBER_OF_WILD_CARDS, Color.NONE, Rank.WILD, -1);
        add(NUMBER_OF_WILD_D4_CARDS, Color.NONE, Rank.WILD_D4, -1);
        Collections.shuffle(stock);
    }

    private void add(int copies, Color color, Rank rank, int number) {
        for (int copy = 0; copy < copies; copy++) {
            stock.add(new Card(color, rank, number));
        }
    }

    public void shuffle() {
        Collections.shuffle(stock);
    }

    /** Whether there is nothing to draw, though there may be discards. */
    public boolean isEmpty() {
        return stock.isEmpty();
    }

    public Card draw() throws EmptyDeckException {
        if (isEmpty()) {
            throw new EmptyDeckException();
        }
        return stock.remove(stock.size() - 1);
    }

    public void discard(Card card) {
        discards.add(card);
    }

    /** Shuffles the discards back in. */
    public void remix() {
        stock.addAll(discards);
        discards.clear();
        shuffle();
    }

    ArrayList<Card> getDiscardedCards() {
        return discards;
    }
}
