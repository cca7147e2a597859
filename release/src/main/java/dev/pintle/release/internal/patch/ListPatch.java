package dev.pintle.release.internal.patch;

import dev.pintle.net.internal.json.Tree;
import java.util.List;

/**
 * What a patch says about one merged list.
 *
 * @param entries items to add, change or delete
 * @param dropped scalars to delete, which have no room for a directive of their own
 * @param order the manifest's items in its order, or nothing to leave the order to the server
 */
record ListPatch(List<Tree> entries, List<Tree> dropped, List<Tree> order) {
    /** A list that the cluster lacks is sent even when it is empty. */
    Tree asFields(String name, boolean exists) {
        Tree fields = exists && entries.isEmpty() ? Tree.EMPTY : Tree.EMPTY.with(name, Values.listOf(entries));
        if (!dropped.isEmpty()) {
            fields = fields.with("$deleteFromPrimitiveList/" + name, Values.listOf(dropped));
        }
        return order.isEmpty() ? fields : fields.with("$setElementOrder/" + name, Values.listOf(order));
    }
}
