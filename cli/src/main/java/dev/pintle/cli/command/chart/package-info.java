/** The commands that work on a chart alone: create, lint, package, show, values and dependency. */
@NullMarked
package dev.pintle.cli.command.chart;

import org.jspecify.annotations.NullMarked;
