package dev.pintle.chart;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.pintle.chart.internal.advice.Advice;
import dev.pintle.chart.internal.render.Capabilities;
import dev.pintle.chart.internal.render.KubeVersion;
import dev.pintle.chart.internal.render.RenderAccess;
import dev.pintle.chart.internal.render.RenderSettings;
import dev.pintle.gotemplate.Limits;
import dev.pintle.gotemplate.internal.budget.LimitSettings;
import dev.pintle.gotemplate.internal.text.GoString;
import dev.pintle.gotemplate.internal.text.Quoting;
import dev.pintle.gotemplate.internal.time.LocalClock;
import dev.pintle.gotemplate.internal.value.JavaValues;
import java.io.IOException;
import java.net.URI;
import java.time.Clock;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to render a chart. Immutable; the defaults are those of {@code helm template}. */
public final class RenderRequest extends RenderAccess.Request {
    final RenderSettings settings;
    final Values values;
    final @Nullable Values defaults;
    final boolean validatesSchema;
    final boolean includesSubchartNotes;
    final SchemaFetcher schemaFetcher;
    final Consumer<Warning> warningListener;
    final Consumer<Map<String, ?>> secretListener;
    final boolean isHeard;
    final ValuesCheck valuesCheck;
    final Set<Advice.Kind> wantedAdvice;
    final @Nullable PostRenderer postRenderer;
    final ChartPolicy policy;
    private final @Nullable Limits limits;

    private RenderRequest(RenderRequest given, ChartPolicy policy) {
        super(given.postRenderer != null);
        this.policy = policy;
        this.limits = given.limits;
        this.values = given.values;
        this.defaults = given.defaults;
        this.validatesSchema = given.validatesSchema;
        this.includesSubchartNotes = given.includesSubchartNotes;
        this.warningListener = given.warningListener;
        this.secretListener = given.secretListener;
        this.isHeard = given.isHeard;
        this.valuesCheck = given.valuesCheck;
        this.wantedAdvice = given.wantedAdvice;
        this.postRenderer = given.postRenderer;
        this.settings = policy.isUntrusted() ? given.settings.confined(Warning.sink(warningListener)) : given.settings;
        this.schemaFetcher = policy.isUntrusted() ? RenderRequest::refuseToFetch : given.schemaFetcher;
    }

    private RenderRequest(Builder builder) {
        super(builder.postRenderer != null);
        Lookup lookup = observed(builder.lookup, builder.emptyLookupListener);
        this.secretListener = RenderAccess.secretListenerOf(builder);
        List<String> apiVersions =
                builder.apiVersions.stream().map(GoString::of).toList();
        this.settings = new RenderSettings(
                builder.releaseName,
                GoString.of(builder.namespace),
                builder.revision,
                builder.upgrade,
                builder.kubeVersion,
                builder.describesCluster ? apiVersions : Capabilities.builtInApiVersionsAnd(apiVersions),
                builder.clock,
                builder.resolvesHostNames,
                (apiVersion, kind, namespace, name) -> JavaValues.toDict(lookup.find(
                        GoString.text(apiVersion),
                        GoString.text(kind),
                        GoString.text(namespace),
                        GoString.text(name))));
        this.policy = builder.policy;
        this.limits = builder.limits;
        this.values = builder.values;
        this.defaults = builder.defaults;
        this.includesSubchartNotes = builder.includesSubchartNotes;
        this.validatesSchema = builder.validatesSchema;
        this.schemaFetcher = builder.schemaFetcher;
        this.postRenderer = builder.postRenderer;
        this.warningListener = requireNonNullElse(builder.warningListener, warning -> {});
        this.isHeard = builder.warningListener != null;
        this.valuesCheck = builder.valuesCheck == ValuesCheck.WARN && !isHeard ? ValuesCheck.OFF : builder.valuesCheck;
        this.wantedAdvice = EnumSet.complementOf(builder.silenced);
        if (valuesCheck != ValuesCheck.STRICT) {
            wantedAdvice.remove(Advice.Kind.UNCHECKED_VALUES);
        }
    }

    /** What is left of this request under its own policy and a chart's. Every render and lint goes through here. */
    RenderRequest under(ChartPolicy ofChart) {
        return new RenderRequest(this, ofChart.and(policy));
    }

    LimitSettings limits() {
        return policy.limitsFor(limits);
    }

    private static byte[] refuseToFetch(URI uri) throws IOException {
        throw new IOException("the schema of an untrusted chart may refer only to the chart's own files");
    }

    private static Lookup observed(Lookup lookup, Consumer<String> onMiss) {
        return (apiVersion, kind, namespace, name) -> {
            var found = requireNonNull(
                    lookup.find(apiVersion, kind, namespace, name), "a Lookup must return an empty map, not null");
            if (found.isEmpty() || (name.isEmpty() && List.of().equals(found.get("items")))) {
                onMiss.accept(Stream.of(apiVersion, kind, namespace, name)
                        .collect(Collectors.joining("\" \"", "lookup \"", "\"")));
            }
            return found;
        };
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Checks each setting as it is made, and throws {@link ChartException} for one that is not valid. */
    public static final class Builder extends RenderAccess.RequestBuilder {
        private static final int MAX_NAME_LENGTH = 53;
        private static final String NAME_RULE = "^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$";

        private String releaseName = "release-name";
        private String namespace = "default";
        private int revision = 1;
        private boolean upgrade;
        private boolean describesCluster;
        private boolean includesSubchartNotes;
        private @Nullable Values defaults;
        private KubeVersion kubeVersion = KubeVersion.DEFAULT;
        private List<String> apiVersions = List.of();
        private Values values = Values.empty();
        private boolean validatesSchema = true;
        private boolean resolvesHostNames;
        private Clock clock = LocalClock.INSTANCE;
        private Lookup lookup = (apiVersion, kind, inNamespace, name) -> Map.of();
        private @Nullable Consumer<Warning> warningListener;
        private ValuesCheck valuesCheck = ValuesCheck.WARN;
        private final EnumSet<Advice.Kind> silenced = EnumSet.noneOf(Advice.Kind.class);
        private Consumer<String> emptyLookupListener = call -> {};
        private @Nullable PostRenderer postRenderer;
        private SchemaFetcher schemaFetcher = SchemaFetcher.NONE;
        private ChartPolicy policy = ChartPolicy.standard();
        private @Nullable Limits limits;

        private Builder() {}

        /** {@code .Release.Name}: a lower-case DNS name of at most 53 characters. */
        public Builder releaseName(String name) {
            if (name.length() > MAX_NAME_LENGTH || !name.matches(NAME_RULE)) {
                throw new ChartException(
                        "release name " + Quoting.quote(GoString.of(name)) + ": invalid release name, must match regex "
                                + NAME_RULE + " and the length must not be longer than " + MAX_NAME_LENGTH,
                        null,
                        null);
            }
            this.releaseName = name;
            return this;
        }

        /** {@code .Release.Namespace}. */
        public Builder namespace(String namespace) {
            this.namespace = requireNonNull(namespace);
            return this;
        }

        /** {@code .Release.Revision}. */
        public Builder revision(int revision) {
            this.revision = revision;
            return this;
        }

        /** Sets {@code .Release.IsUpgrade} in place of {@code .Release.IsInstall}. */
        public Builder upgrade(boolean upgrade) {
            this.upgrade = upgrade;
            return this;
        }

        /** {@code .Capabilities.KubeVersion}, such as {@code 1.34.0}. */
        public Builder kubeVersion(String version) {
            this.kubeVersion = ChartException.guard(() -> KubeVersion.parse(GoString.of(version)));
            return this;
        }

        /** What {@code .Capabilities.APIVersions} holds besides Kubernetes' own group versions. */
        public Builder apiVersions(Collection<String> apiVersions) {
            this.apiVersions = List.copyOf(apiVersions);
            this.describesCluster = false;
            return this;
        }

        /**
         * All of {@code .Capabilities} as a real cluster reports it, in place of {@link #kubeVersion} and {@link
         * #apiVersions}.
         *
         * @param minor may have a vendor's mark, as in {@code 34+}
         */
        public Builder cluster(String gitVersion, String major, String minor, Collection<String> apiVersions) {
            this.kubeVersion = new KubeVersion(GoString.of(gitVersion), "", GoString.of(major), GoString.of(minor));
            this.apiVersions = List.copyOf(apiVersions);
            this.describesCluster = true;
            return this;
        }

        /** Takes the place of the top chart's values.yaml. */
        public Builder defaults(Values defaults) {
            this.defaults = requireNonNull(defaults);
            return this;
        }

        /** Whether the notes are those of the subcharts too. */
        public Builder subchartNotes(boolean include) {
            this.includesSubchartNotes = include;
            return this;
        }

        /** The user's values, which override the chart's own. */
        public Builder values(Values values) {
            this.values = requireNonNull(values);
            return this;
        }

        /** Whether values must meet each chart's {@code values.schema.json}. They must by default. */
        public Builder validateSchema(boolean validate) {
            this.validatesSchema = validate;
            return this;
        }

        /** What becomes of mistakes in the values that Helm passes. By default they are warnings. */
        public Builder checkValues(ValuesCheck check) {
            this.valuesCheck = requireNonNull(check);
            return this;
        }

        /**
         * Stops the search for one kind of advice, which then neither warns nor fails a strict check. Calls add up.
         *
         * @throws IllegalArgumentException for {@link Warning.Kind#OTHER}, which is no advice
         */
        public Builder silence(Warning.Kind kind) {
            if (kind == Warning.Kind.OTHER) {
                throw new IllegalArgumentException("what Helm warns of too cannot be silenced");
            }
            silenced.add(Advice.Kind.valueOf(kind.name()));
            return this;
        }

        /** Hears each call of {@code lookup} that finds nothing, spelt as in a template. A call may be heard repeatedly. */
        public Builder onEmptyLookup(Consumer<String> listener) {
            this.emptyLookupListener = requireNonNull(listener);
            return this;
        }

        /** Limits for this render, such as its time. They cannot raise those of a {@link ChartPolicy}. */
        public Builder limits(Limits limits) {
            this.limits = requireNonNull(limits);
            return this;
        }

        /** Holds the chart to this policy as well as to its own. Calls add up, so none can undo another. */
        public Builder policy(ChartPolicy policy) {
            this.policy = this.policy.and(policy);
            return this;
        }

        /** Without one, a schema that refers to a document outside its chart is an error. */
        public Builder schemaFetcher(SchemaFetcher fetcher) {
            this.schemaFetcher = requireNonNull(fetcher);
            return this;
        }

        /** Without one, {@code lookup} finds nothing. */
        public Builder lookup(Lookup lookup) {
            this.lookup = requireNonNull(lookup);
            return this;
        }

        /**
         * It is called once for each render, on a thread of the render's own, and sees neither notes nor {@code crds/}.
         * An exception from it becomes the cause of a {@link ChartException}. An empty answer is an error.
         */
        public Builder postRenderer(PostRenderer postRenderer) {
            this.postRenderer = requireNonNull(postRenderer);
            return this;
        }

        /** Lets {@code getHostByName} ask DNS. By default it gives "". */
        public Builder resolveHostNames(boolean resolve) {
            this.resolvesHostNames = resolve;
            return this;
        }

        /** The time and the local zone of the date and certificate functions. */
        public Builder clock(Clock clock) {
            this.clock = requireNonNull(clock);
            return this;
        }

        /** The listener is called on a thread of the render's own. */
        public Builder onWarning(Consumer<Warning> listener) {
            this.warningListener = requireNonNull(listener);
            return this;
        }

        public RenderRequest build() {
            return new RenderRequest(this);
        }
    }
}
