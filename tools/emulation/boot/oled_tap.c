// SPDX-License-Identifier: MIT
/* I2C bus 1, on which only an OLED answers. What is written to it goes to the kernel's console, in hex. */
#include <linux/delay.h>
#include <linux/i2c.h>
#include <linux/module.h>

#define OLED 0x3c
#define MICROSECONDS_A_BYTE 23 /* nine clocks at 400 kHz */
#define BYTES_A_LINE 64        /* the most that %ph prints */

static int transfer(struct i2c_adapter *adapter, struct i2c_msg *messages, int count)
{
	for (struct i2c_msg *message = messages; message < messages + count; message++) {
		if (message->addr != OLED)
			return -EREMOTEIO;
		fsleep((message->len + 1) * MICROSECONDS_A_BYTE);
		if (message->flags & I2C_M_RD) {
			memset(message->buf, 0, message->len);
			continue;
		}
		/* Every line starts with the write's control byte, which tells commands from pixels. */
		for (int sent = 1; sent < message->len; sent += BYTES_A_LINE)
			pr_warn("oled %02x %*phN\n", message->buf[0], min(message->len - sent, BYTES_A_LINE),
				message->buf + sent);
	}
	return count;
}

static u32 functionality(struct i2c_adapter *adapter)
{
	return I2C_FUNC_I2C | I2C_FUNC_SMBUS_EMUL;
}

static const struct i2c_algorithm algorithm = { .xfer = transfer, .functionality = functionality };
static struct i2c_adapter tap = { .name = "OLED tap", .nr = 1, .algo = &algorithm, .owner = THIS_MODULE };

module_driver(tap, i2c_add_numbered_adapter, i2c_del_adapter);
MODULE_DESCRIPTION("An I2C bus that prints what an OLED is sent");
MODULE_LICENSE("Dual MIT/GPL");
