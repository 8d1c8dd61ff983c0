package hordehall;

import java.util.ArrayList;
import java.util.List;
import uno.Card;
import uno.GameState;
import uno.UnoPlayer;
import uno.UnoPlayer.Color;

/** A strategy in one game. A card stays the same object from turn to turn, as equality is identity. */
final class Seat {
    static final class ChangedHand extends Exception {
        private static final long serialVersionUID = 1;

        ChangedHand(List<Card> changed) {
            super(changed.subList(0, Math.min(changed.size(), 30)).toString(), null, false, false);
        }
    }

    private final UnoPlayer player;
    /** Why there is no player. */
    private final Throwable failure;
    private final List<Card> hand = new ArrayList<>();
    /** The up card is the last. */
    private final List<Card> pile = new ArrayList<>();
    private final Line.Known played = new Line.Known();
    private int playedCount;

    Seat(UnoPlayer player, Throwable failure) {
        this.player = player;
        this.failure = failure;
    }

    String play(Line line) throws Throwable {
        ArrayList<Card> lent = lend(line);
        int up = line.field().card();
        Color called = line.field().color();
        int[] cards = line.field().numbers();
        int[] scores = line.field().numbers();
        Color[] colors = new Color[cards.length];
        line.field();
        for (int i = 0; i < colors.length; i++) {
            colors[i] = line.color();
        }
        // Short of a reshuffle, only the end of the discards is new.
        playedCount = read(line, pile, line.field().skipKnown(played) ? playedCount : 0);
        place(pile, playedCount, up);
        cut(pile, playedCount + 1);

        List<Card> discards = new ArrayList<>(pile);
        Card upCard = discards.remove(playedCount);
        GameState state = new GameState(cards, scores, colors, discards);
        int choice = player.play(lent, upCard, called, state);
        checkReturned(lent);
        if (choice >= 0 && choice < lent.size()) {
            choice = hand.indexOf(lent.get(choice));
            pile.add(hand.remove(choice));
        }
        return Integer.toString(choice);
    }

    String callColor(Line line) throws Throwable {
        ArrayList<Card> lent = lend(line);
        Color color = player.callColor(lent);
        checkReturned(lent);
        return color == null ? "null" : color.name();
    }

    /** An ArrayList suits both editions of the API. */
    private ArrayList<Card> lend(Line line) throws Throwable {
        if (failure != null) {
            throw failure;
        }
        cut(hand, read(line.field(), hand, 0));
        return new ArrayList<>(hand);
    }

    /** Sorting the hand is fair. Anything else is not. */
    private void checkReturned(List<Card> lent) throws ChangedHand {
        for (int i = 0; i < Math.max(hand.size(), lent.size()); i++) {
            if (lent.size() != hand.size() || lent.get(i) != hand.get(i) && !lent.contains(hand.get(i))) {
                throw new ChangedHand(lent);
            }
        }
    }

    /** Reads a field's cards into the list from `index` on, and returns the index after them. */
    private static int read(Line line, List<Card> cards, int index) {
        while (line.hasItem()) {
            place(cards, index++, line.card());
        }
        return index;
    }

    private static void cut(List<Card> cards, int size) {
        while (cards.size() > size) {
            cards.remove(cards.size() - 1);
        }
    }

    private static void place(List<Card> cards, int index, int code) {
        if (index == cards.size()) {
            cards.add(Line.card(code));
        } else if (Line.code(cards.get(index)) != code) {
            cards.set(index, Line.card(code));
        }
    }
}
