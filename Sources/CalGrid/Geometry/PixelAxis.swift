/// A stretch of pixels divided into cells whose lengths differ by one pixel at most.
struct PixelAxis: Hashable, Sendable {
    let start: Int
    let length: Int
    let count: Int
    let spacing: Int

    init(start: Int, length: Int, count: Int, spacing: Int) {
        (self.start, self.length, self.count) = (start, length, count)
        self.spacing = min(spacing, length / max(count - 1, 1))
    }

    var whole: Range<Int> { start..<start + length }

    subscript(index: Int) -> Range<Int> {
        let room = length - spacing * (count - 1)
        let offset = start + spacing * index
        return offset + room * index / count..<offset + room * (index + 1) / count
    }
}
