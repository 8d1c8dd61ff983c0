package uno;

import java.util.List;

/**
 * Try it with:
 *
 *     hordehall-lab uno test Starter_UnoPlayer.java
 *     hordehall-lab uno sim Starter_UnoPlayer.java first random best --games 10000
 */
public class Starter_UnoPlayer implements UnoPlayer {

    /** Returns the index of the card to play, or -1 if none can be played. */
    @Override
    public int play(List<Card> hand, Card upCard, Color calledColor, GameState state) {
        int choice = -1;
        for (int i = 0; i < hand.size(); i++) {
            if (!hand.get(i).canPlayOn(upCard, calledColor)) {
                continue;
            }
            // A wild fits on anything, so keep it for when nothing else does.
            if (choice == -1 || hand.get(choice).followedByCall()) {
                choice = i;
            }
        }
        return choice;
    }

    /** Returns the colour to name after a wild. The hand may be empty. */
    @Override
    public Color callColor(List<Card> hand) {
        for (Card card : hand) {
            if (card.getColor() != Color.NONE) {
                return card.getColor();
            }
        }
        return Color.RED;
    }
}
