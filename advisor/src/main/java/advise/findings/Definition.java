package advise.findings;

/** Where a traced function stands, from its name to its last line. */
public record Definition(String name, Location location, int endLine) {
    public boolean holds(Location place) {
        return location.file().equals(place.file()) && location.line() <= place.line() && place.line() <= endLine;
    }
}
