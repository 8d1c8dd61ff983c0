package uno;

import java.util.List;

/** An Uno strategy. Each game gets a new instance, made by the constructor without arguments. */
public interface UnoPlayer {
    /** NONE is the colour of a wild. */
    enum Color { RED, YELLOW, GREEN, BLUE, NONE }

    enum Rank { NUMBER, SKIP, REVERSE, DRAW_TWO, WILD, WILD_D4 }

    /**
     * Picks the card to play.
     *
     * @param hand your cards, in the order in which you got them
     * @param upCard the card that yours must go on
     * @param calledColor the colour in force if upCard is a wild, and NONE otherwise
     * @param state what everyone at the table can see
     * @return an index into hand, or -1 if, and only if, no card can be played
     */
    int play(List<Card> hand, Card upCard, Color calledColor, GameState state);

    /**
     * Names a colour after you have played a wild.
     *
     * @param hand your cards without that wild, which may be none at all
     * @return any colour but NONE
     */
    Color callColor(List<Card> hand);
}
