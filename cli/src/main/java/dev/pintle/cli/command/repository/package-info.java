/** The commands for repositories, registries and signatures. */
@NullMarked
package dev.pintle.cli.command.repository;

import org.jspecify.annotations.NullMarked;
