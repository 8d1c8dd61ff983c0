package uno;

/** The players of a match of Games, and their points. Players are counted from 0. */
public class Scoreboard {
    private final String[] names;
    private final int[] totals;

    public Scoreboard(String[] names) {
        this.names = names;
        this.totals = new int[names.length];
    }

    public String[] getPlayerList() {
        return names;
    }

    public int getNumPlayers() {
        return names.length;
    }

    public int getScore(int player) {
        return totals[player];
    }

    public void addToScore(int player, int points) {
        totals[player] += points;
    }

    /** The player with the most points, and of equal ones the first. */
    public int getWinner() {
        int leader = 0;
        for (int player = 0; player < totals.length; player++) {
            leader = totals[player] > totals[leader] ? player : leader;
        }
        return leader;
    }

    /** A line for each player, such as "Player #0: 41". */
    @Override
    public String toString() {
        StringBuilder lines = new StringBuilder();
        for (int player = 0; player < totals.length; player++) {
            lines.append("Player #").append(player).append(": ").append(totals[player]).append('\n');
        }
        return lines.toString();
    }
}
