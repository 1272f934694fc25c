import CalSupport
import Testing

struct ParallelTests {
    @Test(arguments: [0, 1, 64, 65, 128, 1000])
    func resultsKeepTheirOrder(count: Int) {
        let range = -7..<(count - 7)
        #expect(range.concurrentMap { String($0) } == range.map { String($0) })
    }
}
