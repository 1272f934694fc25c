import CalGrid
import Testing

struct ReusePoolTests {
    @Test func aRecycledCellComesBackUntilThePoolIsEmptied() {
        var pool = ReusePool<String>()
        pool.recycle("spare")
        #expect(pool.spareCount == 1)

        let reused = pool.dequeue { "new" }
        #expect(reused == "spare")
        #expect(pool.createdCount == 0)

        pool.recycle(reused)
        pool.removeAll()
        let made = pool.dequeue { "new" }
        #expect(made == "new")
        #expect(pool.createdCount == 1)
    }
}
