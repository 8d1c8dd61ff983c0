package uno;

import java.util.ArrayList;
import java.util.StringJoiner;

/** A player's cards in a Game, with the strategy that plays them. */
public class Hand {
    private final ArrayList<Card> held = new ArrayList<Card>();
    private final UnoPlayer strategy;
    private final String name;

    /** The class is named in full, as in "uno.Ada_UnoPlayer". */
    public Hand(String strategyClass, String name) {
        this.name = name;
        try {
            strategy = (UnoPlayer) Class.forName(strategyClass).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException missing) {
            throw new IllegalArgumentException("there is no strategy " + strategyClass, missing);
        }
    }

    public String getPlayerName() {
        return name;
    }

    public boolean isHuman() {
        return strategy.getClass().getName().equalsIgnoreCase("uno.human_UnoPlayer");
    }

    public int size() {
        return held.size();
    }

    public boolean isEmpty() {
        return held.isEmpty();
    }

    /** The points that these cards are worth to the winner. */
    public int countCards() {
        return held.stream().mapToInt(Card::forfeitCost).sum();
    }

    /** Such as R5,GS,W. */
    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",");
        for (Card card : held) {
            text.add(card.toString());
        }
        return text.toString();
    }

    void addCard(Card card) {
        held.add(card);
    }

    /** Takes out the card that the strategy picks, or returns null if it picks none. */
    Card play(Game game) {
        int index = strategy.play(held, game.getUpCard(), game.calledColor, game.getGameState());
        return index == -1 ? null : held.remove(index);
    }

    UnoPlayer.Color callColor(Game game) {
        return strategy.callColor(held);
    }
}
