package advise.profile;

import java.util.List;

/**
 * A call that may have left traced code.
 *
 * @param definitions the traced functions of that name in the same run. If one of them ever ran, the call is taken to
 *     have reached it; if none did, the linker chose another.
 */
record Exit(OutsideCall call, List<Ref> definitions) {}
