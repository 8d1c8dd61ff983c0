package hordehall;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import uno.Card;

/**
 * Watches an entry's static fields. While nothing in them changes they are only constants, and its
 * games cannot disturb each other.
 */
final class Statics {
    /** More would be too slow to compare after every answer, and so counts as a change. */
    private static final int MOST_VALUES = 500;
    /** A generator with a seed makes results depend on the order of games. One without does not. */
    private static final boolean SEEDS = Boolean.getBoolean("hordehall.seeds");

    private final List<String> ownClasses;
    private final List<Field> fields = new ArrayList<>();
    private final List<Object> atFirst;

    Statics(String[] classes) {
        ownClasses = Arrays.asList(classes);
        for (String name : classes) {
            try {
                for (Field field : Class.forName(name).getDeclaredFields()) {
                    boolean constant = Modifier.isFinal(field.getModifiers())
                            && (field.getType().isPrimitive() || field.getType() == String.class);
                    if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && !constant) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            } catch (ClassNotFoundException | LinkageError unusable) {
                // The strategy meets the same error if it ever uses that class.
            }
        }
        atFirst = values();
    }

    /** True at most once. */
    boolean haveJustChanged() {
        if (fields.isEmpty() || atFirst != null && atFirst.equals(values())) {
            return false;
        }
        fields.clear();
        return true;
    }

    /** Null if they cannot all be told. */
    private List<Object> values() {
        List<Object> values = new ArrayList<>();
        try {
            for (Field field : fields) {
                collect(field.get(null), values);
            }
            return values;
        } catch (IllegalAccessException | RuntimeException opaque) {
            return null;
        }
    }

    private void collect(Object value, List<Object> values) throws IllegalAccessException {
        if (values.size() > MOST_VALUES) {
            throw new IllegalAccessException();
        }
        if (value != null && ownClasses.contains(value.getClass().getName())) {
            values.add(value.getClass());
            collectFields(value, values);
        } else if (value == null || value instanceof String || value instanceof Enum || value instanceof Card
                || value instanceof Boolean || value instanceof Character || value instanceof Comparator
                || value instanceof Random && !SEEDS) {
            values.add(value);
        } else if (value instanceof Number) {
            values.add(((Number) value).doubleValue());
            values.add(((Number) value).longValue());
        } else if (value instanceof Map) {
            collect(((Map<?, ?>) value).keySet(), values);
            collect(((Map<?, ?>) value).values(), values);
        } else if (value instanceof Collection) {
            collect(((Collection<?>) value).toArray(), values);
        } else if (value.getClass().isArray()) {
            values.add(Array.getLength(value));
            for (int i = 0; i < Array.getLength(value); i++) {
                collect(Array.get(value, i), values);
            }
        } else {
            throw new IllegalAccessException();
        }
    }

    private void collectFields(Object value, List<Object> values) throws IllegalAccessException {
        Class<?> type = value.getClass();
        for (; ownClasses.contains(type.getName()); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    collect(field.get(value), values);
                }
            }
        }
        if (type == Enum.class) {
            values.add(value);
        } else if (type != Object.class) {
            throw new IllegalAccessException();
        }
    }
}
