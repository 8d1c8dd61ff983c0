package uno;

/** A card was to be drawn, and there was none. */
public class EmptyDeckException extends Exception {
    private static final long serialVersionUID = 1;
}
