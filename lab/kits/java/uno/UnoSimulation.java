package uno;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;

/** A match of Games among those in players.txt. Strategies mostly ask it whether to print. */
public class UnoSimulation {
    public static final String PLAYER_FILENAME = "players.txt";

    static boolean PRINT_VERBOSE = "show".equals(System.getenv("HORDEHALL_PRINTS"));

    /** The first argument is the number of games. */
    public static void main(String[] arguments) {
        ArrayList<String> names = new ArrayList<String>();
        ArrayList<String> classes = new ArrayList<String>();
        try {
            for (String line : Files.readAllLines(Paths.get(PLAYER_FILENAME))) {
                String[] nameAndPrefix = line.split(",");
                names.add(nameAndPrefix[0]);
                classes.add("uno." + nameAndPrefix[1] + "_UnoPlayer");
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }

        Scoreboard scoreboard = new Scoreboard(names.toArray(new String[0]));
        for (int left = Integer.parseInt(arguments[0]); left > 0; left--) {
            new Game(scoreboard, classes).play();
        }
        System.out.println(scoreboard);
    }
}
