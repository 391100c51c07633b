package advise.advisor.suggest;

import advise.model.Place;
import java.util.Comparator;

/** The order of places in the source. Those in different files have none. */
final class Order {
    static final Comparator<Place> OF_PLACES =
            Comparator.comparingInt(Place::line).thenComparingInt(Place::column);

    private Order() {}

    static boolean isBefore(Place one, Place other) {
        return one.file() == other.file() && OF_PLACES.compare(one, other) < 0;
    }
}
