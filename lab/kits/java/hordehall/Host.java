package hordehall;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import uno.UnoPlayer;

/** Speaks the line protocol for one strategy. Arguments: its class, then every class of its entry. */
public final class Host {
    private static final int FLUSH_MILLISECONDS = 50;

    private final OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
    private final Map<Integer, Seat> seats = new HashMap<>();
    private final String[] classes;
    private Constructor<?> constructor;
    private Statics statics;
    private volatile boolean thinking;

    private Host(String[] classes) {
        this.classes = classes;
    }

    public static void main(String[] classes) throws IOException {
        // The real streams are the protocol's, so a strategy's printing and reading go elsewhere.
        if (!"show".equals(System.getenv("HORDEHALL_PRINTS"))) {
            System.setErr(new PrintStream(new Nowhere()));
        }
        System.setOut(System.err);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        new Host(classes).serve(new Line(new FileInputStream(FileDescriptor.in)));
        // Threads that the strategy has left behind must not keep us alive.
        Runtime.getRuntime().halt(0);
    }

    private void serve(Line line) throws IOException {
        // Answers leave in batches. Those before an exit or a hang must still leave, or the wrong
        // question would be blamed.
        Runtime.getRuntime().addShutdownHook(new Thread(this::flush));
        new Thread(this::keepFlushing).start();
        for (int letter = line.next(); letter >= 0; letter = line.next()) {
            thinking = true;
            handle(letter, line);
            if (line.finish()) {
                thinking = false;
                flush();
            }
        }
    }

    /** The words of the protocol differ in their first letters. */
    private void handle(int letter, Line line) {
        if (letter == 'h') {
            say("ready many");
        } else if (letter == 'n') {
            seats.put(line.table(), newSeat());
        } else {
            int table = line.table();
            String reply;
            try {
                Seat seat = seats.get(table);
                reply = "answer " + table + " " + (letter == 'p' ? seat.play(line) : seat.callColor(line));
            } catch (Seat.ChangedHand cheat) {
                reply = "cheat " + table + " " + cheat.getMessage();
            } catch (Throwable thrown) {
                reply = "fault " + table + " " + describe(thrown);
            }
            if (statics != null && statics.haveJustChanged()) {
                say("alone");
            }
            say(reply);
        }
    }

    private Seat newSeat() {
        try {
            if (statics == null) {
                constructor = Class.forName(classes[0]).getDeclaredConstructor();
                constructor.setAccessible(true);
                statics = new Statics(classes);
            }
            return new Seat((UnoPlayer) constructor.newInstance(), null);
        } catch (NoSuchMethodException missing) {
            return new Seat(null, new NoSuchMethodException("the class needs a constructor without arguments"));
        } catch (Throwable thrown) {
            return new Seat(null, thrown.getCause() == null ? thrown : thrown.getCause());
        }
    }

    private String describe(Throwable thrown) {
        String text = thrown.getClass().getSimpleName();
        if (thrown.getMessage() != null) {
            text += ": " + thrown.getMessage().replace('\n', ' ').replace('\r', ' ');
        }
        text = text.substring(0, Math.min(text.length(), 300));
        for (StackTraceElement frame : thrown.getStackTrace()) {
            for (String own : classes) {
                if (own.equals(frame.getClassName())) {
                    return text + ", at line " + frame.getLineNumber() + " of " + frame.getFileName();
                }
            }
        }
        return text;
    }

    private void keepFlushing() {
        while (true) {
            try {
                Thread.sleep(FLUSH_MILLISECONDS);
            } catch (InterruptedException ignored) {
                // Only a strategy would interrupt, and its answers must leave all the same.
            }
            // An empty line fails once nobody listens, which ends even a strategy that hangs.
            if (thinking) {
                say("");
                flush();
            }
        }
    }

    private void say(String line) {
        try {
            out.write(line.concat("\n").getBytes(StandardCharsets.UTF_8));
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void flush() {
        try {
            out.flush();
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static final class Nowhere extends OutputStream {
        @Override
        public void write(int ignored) {}

        @Override
        public void write(byte[] ignored, int start, int length) {}
    }
}
