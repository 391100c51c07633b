package advise.jvm.boot;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.Instrumentation;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Starts the agent in a class loader that shares nothing with the program. */
public final class Premain {
    /** The resource in the agent's jar that holds the settings. */
    public static final String SETTINGS = "agent.properties";

    public static final String CLASS_PATH = "classPath";

    private Premain() {}

    public static void premain(@Nullable String arguments, Instrumentation instrumentation)
            throws IOException, ReflectiveOperationException {
        var settings = new Properties();
        try (InputStream in = Premain.class.getResourceAsStream(SETTINGS)) {
            settings.load(in);
        }
        List<URL> urls = new ArrayList<>();
        for (String entry : settings.getProperty(CLASS_PATH).split(" ", -1)) {
            urls.add(URI.create(entry).toURL());
        }
        var loader = new URLClassLoader("advise", urls.toArray(new URL[0]), ClassLoader.getPlatformClassLoader());
        Class.forName("advise.jvm.Agent", true, loader)
                .getMethod("start", Properties.class, Instrumentation.class)
                .invoke(null, settings, instrumentation);
    }
}
