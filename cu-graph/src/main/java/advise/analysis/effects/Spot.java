package advise.analysis.effects;

import advise.model.Place;
import advise.model.Unit;
import advise.profile.Ref;

/**
 * Where an access or a call stands.
 *
 * @param name of the data as written there, or of the function that is called
 * @param site in the function's unit, or {@link Unit#NONE} if the model has none for it
 */
public record Spot(Ref function, int block, Place place, String name, int site) {}
