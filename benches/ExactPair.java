import java.math.BigInteger;
import java.util.Scanner;

/** A right solution of p2252. */
public class ExactPair {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        long a = in.nextLong(), b = in.nextLong(), k = Math.abs(a - b);
        long root = BigInteger.valueOf(5 * k * k).sqrt().longValue();
        System.out.println(Math.min(a, b) == (k + root) / 2 ? 0 : 1);
    }
}
