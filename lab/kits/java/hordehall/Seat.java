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

    Seat(UnoPlayer player, Throwable failure) {
        this.player = player;
        this.failure = failure;
    }

    String play(Line line) throws Throwable {
        List<Card> lent = lend(line);
        int up = line.cards(" up=")[0];
        Color called = line.colors(" called=")[0];
        int[] cards = line.numbers(" cards=");
        int[] scores = line.numbers(" scores=");
        Color[] colors = line.colors(" colors=");
        int[] played = line.cards(" played=");
        for (int i = 0; i <= played.length; i++) {
            place(pile, i, i < played.length ? played[i] : up);
        }
        pile.subList(played.length + 1, pile.size()).clear();

        GameState state = new GameState(cards, scores, colors, new ArrayList<>(pile.subList(0, played.length)));
        int index = player.play(lent, pile.get(played.length), called, state);
        checkReturned(lent);
        if (index >= 0 && index < lent.size()) {
            index = hand.indexOf(lent.get(index));
            pile.add(hand.remove(index));
        }
        return Integer.toString(index);
    }

    String callColor(Line line) throws Throwable {
        List<Card> lent = lend(line);
        Color color = player.callColor(lent);
        checkReturned(lent);
        return color == null ? "null" : color.name();
    }

    private List<Card> lend(Line line) throws Throwable {
        if (failure != null) {
            throw failure;
        }
        int[] codes = line.cards(" hand=");
        for (int i = 0; i < codes.length; i++) {
            place(hand, i, codes[i]);
        }
        hand.subList(codes.length, hand.size()).clear();
        return new ArrayList<>(hand);
    }

    /** Sorting the hand is fair. Anything else is not. */
    private void checkReturned(List<Card> lent) throws ChangedHand {
        if (!lent.equals(hand) && (lent.size() != hand.size() || !lent.containsAll(hand))) {
            throw new ChangedHand(lent);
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
