// TIM2 of the STM32F401 (RM0368), a 32-bit counter that Espruino leaves alone unless a pin of its asks for PWM.

export const RCC_APB1ENR = 0x40023840;
export const RCC_TIM2EN = 1;

export const Tim2 = { CR1: 0x40000000, EGR: 0x40000014, CNT: 0x40000024, PSC: 0x40000028, ARR: 0x4000002c } as const;

/** Twice APB1's 42 MHz, from the 8 MHz crystal. */
export const TIM2_CLOCK_MHZ = 84;
