package uno;

import java.util.ArrayList;
import java.util.List;
import uno.UnoPlayer.Color;

/** What everyone can see. In each array, index 0 plays next and the last index is you. */
public class GameState {
    private final int[] cards;
    private final int[] scores;
    private final Color[] called;
    private final List<Card> played;

    /** A blank one, for trying a strategy by hand: four players, and nothing has happened. */
    public GameState() {
        this(new int[4], new int[4], new Color[] {Color.NONE, Color.NONE, Color.NONE, Color.NONE},
                new ArrayList<Card>());
    }

    public GameState(int[] cards, int[] scores, Color[] called, List<Card> played) {
        this.cards = cards;
        this.scores = scores;
        this.called = called;
        this.played = played;
    }

    public int[] getNumCardsInHandsOfUpcomingPlayers() {
        return cards;
    }

    /** The points that each has won in the earlier games of this match. */
    public int[] getTotalScoreOfUpcomingPlayers() {
        return scores;
    }

    /** NONE for a player who has not named a colour in this game. */
    public Color[] getMostRecentColorCalledByUpcomingPlayers() {
        return called;
    }

    /** The discards since the last reshuffle, oldest first, without the up card. */
    public List<Card> getPlayedCards() {
        return played;
    }
}
