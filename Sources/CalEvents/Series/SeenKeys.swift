import CalSupport

/// A set of keys that is quickest when they come in order, as those of one rule nearly always do.
struct SeenKeys {
    private var rising: [InstanceKey] = []
    private var others: Set<InstanceKey> = []

    func contains(_ key: InstanceKey) -> Bool {
        rising.containsSorted(key) || others.contains(key)
    }

    /// Returns whether the key is new.
    mutating func insert(_ key: InstanceKey) -> Bool {
        guard let highest = rising.last, key <= highest else {
            rising.append(key)
            return true
        }
        return !rising.containsSorted(key) && others.insert(key).inserted
    }
}
