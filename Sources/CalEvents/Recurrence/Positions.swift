/// The lists of a rule, such as `BYMONTHDAY` and `BYSETPOS`, hold positions: 1 is the first, and -1 the last.
extension [Int] {
    /// Whether the list is empty, or names `position` of `count` things from either end.
    func allows(position: Int, of count: Int) -> Bool {
        let positionFromEnd = position - count - 1
        return isEmpty || contains { $0 == position || $0 == positionFromEnd }
    }

    /// Whether it lists positions, and `count` things have none of them.
    func picksNone(of count: Int) -> Bool {
        !isEmpty && allSatisfy { $0 == 0 || $0.magnitude > count }
    }

    /// The indices of the listed positions among `count` things, each once and in order.
    func pickedIndices(among count: Int) -> [Int] {
        guard count > 0 else { return [] }

        var picked: Set<Int> = []
        for position in self where position.magnitude <= count {
            if position > 0 {
                picked.insert(position - 1)
            } else if position < 0 {
                picked.insert(count + position)
            }
        }
        return picked.sorted()
    }
}
