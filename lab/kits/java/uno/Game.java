package uno;

import java.util.ArrayList;
import java.util.Random;
import uno.UnoPlayer.Color;
import uno.UnoPlayer.Rank;

/** A game of a strategy's own, by the classroom rules, for playing ahead. It is not the table's. */
public class Game {
    public enum Direction { FORWARDS, BACKWARDS }

    static final int INIT_HAND_SIZE = 7;

    Color calledColor = Color.NONE;
    private final Deck deck = new Deck();
    private final Scoreboard scoreboard;
    private final Hand[] hands;
    private final Color[] lastCalls;
    private Direction direction = Direction.FORWARDS;
    private Card upCard;
    private int turn;

    /** Deals to one player for each of the classes, which are named in full. */
    public Game(Scoreboard scoreboard, ArrayList<String> strategyClasses) {
        this.scoreboard = scoreboard;
        hands = new Hand[scoreboard.getNumPlayers()];
        lastCalls = new Color[hands.length];
        turn = new Random().nextInt(hands.length);
        try {
            for (int player = 0; player < hands.length; player++) {
                hands[player] = new Hand(strategyClasses.get(player), scoreboard.getPlayerList()[player]);
                deal(player, INIT_HAND_SIZE);
            }
            for (upCard = deck.draw(); upCard.followedByCall(); upCard = deck.draw()) {
                deck.discard(upCard);
            }
        } catch (EmptyDeckException tooMany) {
            throw new IllegalArgumentException("the deck is too small for so many players", tooMany);
        }
    }

    public Card getUpCard() {
        return upCard;
    }

    public int getNextPlayer() {
        return playerAfter(1);
    }

    /** What the player whose turn it is may know. */
    public GameState getGameState() {
        int[] cards = new int[hands.length];
        int[] scores = new int[hands.length];
        Color[] calls = new Color[hands.length];
        for (int i = 0; i < hands.length; i++) {
            int player = playerAfter(i + 1);
            cards[i] = hands[player].size();
            scores[i] = scoreboard.getScore(player);
            calls[i] = lastCalls[player];
        }
        return new GameState(cards, scores, calls, deck.getDiscardedCards());
    }

    /** Plays to the end, and gives the winner the points. With no card left to draw, nobody wins. */
    public void play() {
        try {
            for (Card played = takeTurn(); !hands[turn].isEmpty(); played = takeTurn()) {
                passTurnAfter(played);
            }
        } catch (EmptyDeckException nobodyWins) {
            return;
        }
        for (Hand hand : hands) {
            scoreboard.addToScore(turn, hand.countCards());
        }
    }

    /** Returns the card that was played, or null. */
    private Card takeTurn() throws EmptyDeckException {
        Card played = hands[turn].play(this);
        if (played == null) {
            deal(turn, 1);
            played = hands[turn].play(this);
        }
        if (played != null) {
            deck.discard(upCard);
            upCard = played;
            calledColor = Color.NONE;
            if (played.followedByCall()) {
                calledColor = hands[turn].callColor(this);
                lastCalls[turn] = calledColor;
            }
        }
        return played;
    }

    private void passTurnAfter(Card played) throws EmptyDeckException {
        Rank rank = played == null ? Rank.NUMBER : played.getRank();
        if (rank == Rank.REVERSE) {
            direction = direction == Direction.FORWARDS ? Direction.BACKWARDS : Direction.FORWARDS;
        }
        int penalty = rank == Rank.DRAW_TWO ? 2 : rank == Rank.WILD_D4 ? 4 : 0;
        deal(getNextPlayer(), penalty);
        turn = playerAfter(penalty > 0 || rank == Rank.SKIP ? 2 : 1);
    }

    private void deal(int player, int cards) throws EmptyDeckException {
        for (int card = 0; card < cards; card++) {
            if (deck.isEmpty()) {
                deck.remix();
            }
            hands[player].addCard(deck.draw());
        }
    }

    private int playerAfter(int turns) {
        return Math.floorMod(turn + (direction == Direction.FORWARDS ? turns : -turns), hands.length);
    }
}
