package uno;

import java.util.ArrayList;
import java.util.List;
import uno.UnoPlayer.Color;

/** What everyone can see. In each array, index 0 plays next and the last index is you. */
public class GameState {
    /** hordehall-lab sets this to what suits the strategy. Its manual says how. */
    private static final String READING = String.valueOf(System.getenv("HORDEHALL_READING"));
    private static final Color NOT_CALLED = READING.startsWith("engine") ? null : Color.NONE;
    private static final boolean SCORES_ARE_CARDS = READING.equals("engine-scores");

    private final int[] cards;
    private final int[] scores;
    private final Color[] called;
    private final ArrayList<Card> played;

    /** A blank one, for trying a strategy by hand: four players, and nothing has happened. */
    public GameState() {
        this(new int[4], new int[4], new Color[4], new ArrayList<Card>());
    }

    public GameState(int[] cards, int[] scores, Color[] called, List<Card> played) {
        this.cards = cards;
        this.scores = SCORES_ARE_CARDS ? cards : scores;
        this.called = new Color[called.length];
        for (int i = 0; i < called.length; i++) {
            this.called[i] = called[i] == null || called[i] == Color.NONE ? NOT_CALLED : called[i];
        }
        this.played = played instanceof ArrayList ? (ArrayList<Card>) played : new ArrayList<Card>(played);
    }

    public int[] getNumCardsInHandsOfUpcomingPlayers() {
        return cards;
    }

    /** The points that each has won in the earlier games of this match. */
    public int[] getTotalScoreOfUpcomingPlayers() {
        return scores;
    }

    /** NONE for a player who has not named a colour in this game, or null if you check for that. */
    public Color[] getMostRecentColorCalledByUpcomingPlayers() {
        return called;
    }

    /** The discards since the last reshuffle, oldest first, without the up card. */
    public ArrayList<Card> getPlayedCards() {
        return played;
    }
}
